"""Plain Mineflayer: a Node project in CommonJS, ES modules or TypeScript."""
