"""Renders a sheet as pixels (`raster`), `svg` or `pdf`. `export` chooses between them by the file format."""
