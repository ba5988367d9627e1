"""From text to rows of data: the encoding, the separator, the header, and what to leave out."""
