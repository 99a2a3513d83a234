"""Where a search gets its inputs. Each file holds one kind of `InputSource`."""
