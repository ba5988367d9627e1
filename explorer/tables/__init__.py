"""From files and pasted cells to tables, and from tables to the rows in use."""
