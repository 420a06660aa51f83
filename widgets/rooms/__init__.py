"""Playing from several devices: a room's table, and the page that lists rooms."""
