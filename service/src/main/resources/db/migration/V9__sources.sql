-- No key to cluster: a source can fail before its cluster has any data.
create table source_status (
  cluster text not null,
  source text not null,
  last_success timestamptz,
  data_up_to timestamptz,
  last_failure timestamptz,
  -- Null unless the last attempt failed.
  error text,
  primary key (cluster, source)
);

-- What prologs and epilogs said. They come in any order, and a node's knows only the raw id.
create table job_event (
  cluster text collate "C" not null references cluster,
  raw_id text collate "C" not null,
  node text collate "C" not null,          -- empty for the controller
  ending boolean not null,
  at timestamptz not null,
  message text not null,
  primary key (cluster, raw_id, node, ending, at)
);

create index job_by_raw_id on job (cluster, substring(records from '"rawId":"([0-9]+)"'))
  where id ~ '[_+]';

-- MUNGE notices a replay on one host only, and not across its own restart.
create table munge_nonce (
  nonce uuid primary key,
  used timestamptz not null
);
create index munge_nonce_by_age on munge_nonce (used);
