"""An overlay and a lattice in, shapes or pixels out; and the clean board."""
