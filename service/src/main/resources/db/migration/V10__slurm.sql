-- No keys to cluster: a cluster comes into being only with its first job or snapshot.

create table slurm_position (
  cluster text primary key,
  first_poll timestamptz not null,
  history_from timestamptz not null,       -- everything since is read, or lies in slurm_gap
  watermark timestamptz not null           -- when the last poll that succeeded began
);

-- Periods of accounting that are still to be read, a slice at a time from their end.
create table slurm_gap (
  id bigint generated always as identity primary key,
  cluster text not null,
  since timestamptz not null,
  until timestamptz not null,
  due timestamptz not null
);

-- The runs that are being followed, until a while after their end.
create table slurm_run (
  cluster text collate "C" not null,
  key text collate "C" not null,           -- the id; for a waiting range, the array's number
  submit bigint not null,                  -- Unix seconds
  raw_id text collate "C" not null,
  running boolean not null,
  finished_at timestamptz,                 -- when we learnt of its end
  placed boolean not null default false,   -- the controller has been asked for its cores
  node_list text not null,
  sampled_at timestamptz,
  cpu text,                                -- JSON: its CPU time so far, while it runs
  primary key (cluster, key, submit)
);

create index slurm_run_sampled on slurm_run (cluster, raw_id) where cpu is not null;
