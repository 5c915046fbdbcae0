"""ES modules and CommonJS: what a file imports and exports, and where that leads."""
