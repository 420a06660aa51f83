"""Files of every format, and finding the table in them."""
