"""The values that functions take and return, as JSON holds them."""
