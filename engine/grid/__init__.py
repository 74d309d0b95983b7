"""Pure geometry: cells, edges, paths and sight."""
