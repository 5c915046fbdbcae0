- id: psn-lint
  name: psn lint
  description: Find the defects in a library of Mineflayer skills
  language: python
  entry: psn lint
  # A change to one skill can break another, so the hook takes the library and not the changed
  # files. Name yours in `args`.
  args: [.]
  pass_filenames: false
  # pre-commit lists no deleted file, and deleting a skill can break its callers.
  always_run: true
