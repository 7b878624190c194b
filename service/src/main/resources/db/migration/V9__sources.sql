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
