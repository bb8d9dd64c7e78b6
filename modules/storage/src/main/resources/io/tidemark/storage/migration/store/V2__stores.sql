-- Each store's owner, head and positions. Every transaction that writes to a store locks its row first.
CREATE TABLE tidemark.store (
  table_schema text NOT NULL,
  table_name   text NOT NULL,
  state        json NOT NULL,
  PRIMARY KEY (table_schema, table_name)
) WITH (fillfactor = 50);

-- The tables that Tidemark created for a store. A regclass survives a dump and restore, but does not
-- pass to another table that takes the name.
CREATE TABLE tidemark.store_table (
  table_schema text     NOT NULL,
  table_name   text     NOT NULL,
  relation     regclass NOT NULL,
  PRIMARY KEY (table_schema, table_name, relation)
);

-- What each entry of a change log came from, for rollbacks. A store is named by its generation.
CREATE TABLE tidemark.applied (
  store  uuid   NOT NULL,
  number bigint NOT NULL,
  origin json   NOT NULL,
  PRIMARY KEY (store, number)
);

-- The error stacks. "step" is the store's request and "request" the feed's; "key" is a digest.
CREATE TABLE tidemark.quarantine (
  id       bigint  GENERATED ALWAYS AS IDENTITY,
  store    uuid    NOT NULL,
  step     bigint  NOT NULL,
  feed     uuid    NOT NULL,
  request  bigint  NOT NULL,
  mode     "char"  NOT NULL,
  shape    text    NOT NULL,
  fields   jsonb   NOT NULL,
  fault    json,
  bad      boolean NOT NULL,
  restarts boolean NOT NULL,
  key      bytea,
  PRIMARY KEY (store, id)
);
CREATE INDEX ON tidemark.quarantine (store, key, id) WHERE bad;
