"""What the jobs return. Field names are the keys of the JSON: add fields, never change one."""
