CREATE TABLE tidemark.package (
  batch  uuid    NOT NULL,
  number integer NOT NULL,
  data   bytea   NOT NULL,
  PRIMARY KEY (batch, number)
);
-- Packages are compressed already.
ALTER TABLE tidemark.package ALTER data SET STORAGE EXTERNAL;

-- A batch's packages stay while it has a hold. "request" is set once the owner's log names the batch.
CREATE TABLE tidemark.hold (
  batch   uuid        NOT NULL,
  owner   uuid        NOT NULL,
  attempt bigint,
  request bigint,
  since   timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (batch, owner)
);
CREATE INDEX ON tidemark.hold (owner, request);
