"""Tables of data: reading them, and choosing, deriving and editing their columns.

`reading` is the way in. It takes cells from `rows/` or `formats/`, and `assembling` makes a `Table`
of them by the rules in `cells/`.
"""
