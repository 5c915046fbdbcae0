-- Each `record` is the JSON of the dataclass named beside it.
CREATE TABLE run (options TEXT NOT NULL, checkpoint TEXT NOT NULL);              -- LearnOptions, Checkpoint
CREATE TABLE iterations (iteration INTEGER PRIMARY KEY, record TEXT NOT NULL);   -- Iteration
CREATE TABLE versions (iteration INTEGER NOT NULL, record TEXT NOT NULL);        -- Version
CREATE TABLE traces (iteration INTEGER NOT NULL, record TEXT NOT NULL);          -- Run
CREATE TABLE calls (iteration INTEGER NOT NULL, record TEXT NOT NULL);           -- ModelCall
