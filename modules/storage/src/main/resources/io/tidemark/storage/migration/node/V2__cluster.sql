-- All that is applied, as one document.
CREATE TABLE tidemark.catalog (
  only_row boolean PRIMARY KEY DEFAULT true CHECK (only_row),
  version  bigint  NOT NULL,
  catalog  json
);
INSERT INTO tidemark.catalog (version) VALUES (0);

-- Generations that were dropped or rebuilt, until their leftovers are gone.
CREATE TABLE tidemark.retired (
  generation uuid        PRIMARY KEY,
  since      timestamptz NOT NULL DEFAULT now()
);

-- The columns before "subscription" repeat parts of it for queries.
CREATE TABLE tidemark.subscription (
  feed         uuid    NOT NULL,
  id           text    NOT NULL,
  store        uuid,
  position     bigint  NOT NULL,
  wants_stock  boolean NOT NULL,
  opening      uuid,
  subscription json    NOT NULL,
  PRIMARY KEY (feed, id)
);

-- The files and idempotency keys that a source has taken.
CREATE TABLE tidemark.receipt (
  source  uuid        NOT NULL,
  name    text        NOT NULL,
  digest  text        NOT NULL,
  request bigint      NOT NULL,
  place   integer     NOT NULL,
  rows    bigint      NOT NULL,
  taken   timestamptz NOT NULL DEFAULT now(),
  PRIMARY KEY (source, name)
);

-- The nodes. One whose row is gone has been thrown out of the cluster.
CREATE TABLE tidemark.node (
  uid    bigint      PRIMARY KEY,
  run    text        NOT NULL,
  host   text        NOT NULL,
  port   integer     NOT NULL,
  joined boolean     NOT NULL DEFAULT false,
  seen   timestamptz NOT NULL DEFAULT now()
);

-- The latest verification of each store.
CREATE TABLE tidemark.verified (
  store  uuid PRIMARY KEY,
  report json NOT NULL
);

-- The journal, in the layout that Pekko Persistence JDBC expects.
CREATE TABLE tidemark.event_journal (
  ordering           bigserial,
  persistence_id     varchar(255) NOT NULL,
  sequence_number    bigint       NOT NULL,
  deleted            boolean      NOT NULL DEFAULT false,
  writer             varchar(255) NOT NULL,
  write_timestamp    bigint,
  adapter_manifest   varchar(255),
  event_ser_id       integer      NOT NULL,
  event_ser_manifest varchar(255) NOT NULL,
  event_payload      bytea        NOT NULL,
  meta_ser_id        integer,
  meta_ser_manifest  varchar(255),
  meta_payload       bytea,
  PRIMARY KEY (persistence_id, sequence_number)
);

CREATE TABLE tidemark.snapshot (
  persistence_id        varchar(255) NOT NULL,
  sequence_number       bigint       NOT NULL,
  created               bigint       NOT NULL,
  snapshot_ser_id       integer      NOT NULL,
  snapshot_ser_manifest varchar(255) NOT NULL,
  snapshot_payload      bytea        NOT NULL,
  meta_ser_id           integer,
  meta_ser_manifest     varchar(255),
  meta_payload          bytea,
  PRIMARY KEY (persistence_id, sequence_number)
);

-- The key alone stops a stale writer only until old events are trimmed, which frees their numbers.
-- The newest event is never trimmed, so this stops it for good.
CREATE FUNCTION tidemark.refuse_stale_writer() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF EXISTS (SELECT FROM tidemark.event_journal
             WHERE persistence_id = NEW.persistence_id AND sequence_number > NEW.sequence_number) THEN
    RAISE unique_violation USING MESSAGE = 'another node has written later events of ' || NEW.persistence_id;
  END IF;
  RETURN NEW;
END $$;
CREATE TRIGGER refuse_stale_writer BEFORE INSERT ON tidemark.event_journal
  FOR EACH ROW EXECUTE FUNCTION tidemark.refuse_stale_writer();
