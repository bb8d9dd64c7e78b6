-- What a feed had logged before each request. The size of any run of requests follows from its two ends.
ALTER TABLE tidemark.request ADD rows_before bigint, ADD bytes_before bigint;

UPDATE tidemark.request AS r SET rows_before = t.rows - r.rows, bytes_before = t.bytes - r.bytes
FROM (SELECT feed, number, sum(rows) OVER log AS rows, sum(bytes) OVER log AS bytes
      FROM tidemark.request WINDOW log AS (PARTITION BY feed ORDER BY number)) AS t
WHERE (t.feed, t.number) = (r.feed, r.number);

ALTER TABLE tidemark.request ALTER rows_before SET NOT NULL, ALTER bytes_before SET NOT NULL;
