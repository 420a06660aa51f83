"""What every page is made of: one widget that draws a list of blocks, and plotly charts."""
