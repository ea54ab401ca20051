CREATE TABLE sources (
  key INTEGER PRIMARY KEY,
  id TEXT NOT NULL UNIQUE,
  name TEXT NOT NULL
);

-- Large columns come last, so that a scan of the others never reads them.
CREATE TABLE frames (
  id INTEGER PRIMARY KEY,
  source INTEGER NOT NULL,
  time REAL NOT NULL,
  direction TEXT NOT NULL,
  kind TEXT NOT NULL,
  size INTEGER NOT NULL,
  method TEXT,
  subject TEXT,
  status TEXT,
  failed INTEGER NOT NULL,
  redacted INTEGER NOT NULL,
  rpc_id TEXT,
  latency REAL,
  pair_id INTEGER,
  finding TEXT,
  http TEXT,
  -- Text, or a blob where the bytes are not UTF-8 or hold a NUL.
  body NOT NULL
);

CREATE TABLE calls (
  id TEXT NOT NULL UNIQUE,
  record TEXT NOT NULL,
  params TEXT NOT NULL,
  reply TEXT NOT NULL
);

-- The window's own state, such as drafts.
CREATE TABLE memory (
  key TEXT PRIMARY KEY,
  json TEXT NOT NULL
);
