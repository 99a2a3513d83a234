"""Problems whose tests are generated from case sets."""
