CREATE TABLE tidemark.token (
  name       text        PRIMARY KEY,
  hash       bytea       NOT NULL UNIQUE,
  scopes     text[]      NOT NULL,
  created    timestamptz NOT NULL DEFAULT now(),
  created_by text        NOT NULL
);

CREATE TABLE tidemark.audit (
  id      bigint      GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
  at      timestamptz NOT NULL DEFAULT now(),
  token   text        NOT NULL,
  address text        NOT NULL,
  method  text        NOT NULL,
  path    text        NOT NULL,
  detail  text        NOT NULL,
  outcome text        NOT NULL DEFAULT 'accepted'
);
CREATE INDEX ON tidemark.audit (at);

-- The node that runs a verification moves "seen" until it has an outcome.
CREATE TABLE tidemark.verification (
  id      uuid        PRIMARY KEY,
  store   text        NOT NULL,
  seen    timestamptz NOT NULL DEFAULT now(),
  outcome text
);
