-- The retained requests of sources, and the change logs of stores. A feed is named by its generation.
CREATE TABLE tidemark.request (
  feed    uuid        NOT NULL,
  number  bigint      NOT NULL,
  batch   uuid        NOT NULL,
  rows    bigint      NOT NULL,
  bytes   bigint      NOT NULL,
  ended   timestamptz NOT NULL,
  request json        NOT NULL,
  PRIMARY KEY (feed, number)
);
CREATE INDEX ON tidemark.request (batch) WHERE rows > 0;

-- Runs of nodes that are out of the cluster. Their sessions are ended, and they get no new ones.
CREATE TABLE tidemark.ousted (
  run   text        PRIMARY KEY,
  since timestamptz NOT NULL DEFAULT now()
);
