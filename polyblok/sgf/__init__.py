"""Game records in Pentobi's format, `.blksgf`."""
