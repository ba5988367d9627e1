"""The editor of the present slide: a page for each kind of thing that a slide has."""
