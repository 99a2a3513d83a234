"""The old name of judge.core.pairing."""

from judge.core.pairing import pair_files as pair_files
