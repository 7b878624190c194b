-- The cluster's last_verdict when the row was last written, or 0.
alter table job add column written bigint not null default 0;

-- A new version of the rules leaves most verdicts as they are, and their rows are not rewritten.
-- A renewal covers the runs after its position, up to and including the next renewal's. Those that
-- were written no later than "through" were found to be what the version "rule_set" gives.
create table renewal (
  cluster text collate "C" not null,
  listed_at timestamptz not null,
  id text collate "C" not null,
  run integer not null,
  rule_set text,                           -- null where a renewed stretch ends
  through bigint,
  primary key (cluster, listed_at, id, run)
);

-- A part of an evaluation, and db-scheduler's task for it. The scheduler deletes it in the end.
create table evaluation_slice (
  like scheduled_tasks,
  evaluation bigint not null references evaluation,
  cluster text collate "C" not null,
  -- The last run judged, saved in the same transaction as its verdict.
  at_time timestamptz not null,
  at_id text collate "C" not null,
  at_run integer not null,
  until_time timestamptz not null,
  until_id text collate "C" not null,
  until_run integer not null,
  finished boolean not null default false,
  primary key (task_instance)
);

alter table evaluation_slice
  alter task_name set default 'slice',
  alter task_instance set default gen_random_uuid(),
  alter picked set default false,
  alter version set default 1;

create index evaluation_slice_by_time on evaluation_slice (execution_time);
create index evaluation_slice_open on evaluation_slice (evaluation, cluster) where not finished;

insert into evaluation_slice (execution_time, evaluation, cluster, at_time, at_id, at_run, until_time, until_id, until_run)
select '1900-01-01 00:00Z', evaluation.id, name,
  case when begun then at_time else coalesce(period_from, '1900-01-01 00:00Z') end,
  case when begun then at_id else '' end,
  case when begun then at_run else 0 end,
  coalesce(period_to, '9999-01-01Z'), '', 0
from evaluation join cluster on name >= at_cluster and name = coalesce(evaluation.cluster, name),
  lateral (select name = at_cluster and at_id <> '' as begun) progress
where state = 'running';

update evaluation set state = 'done', total = done
where state = 'running' and id not in (select evaluation from evaluation_slice);

alter table evaluation drop advanced, drop at_cluster, drop at_time, drop at_id, drop at_run;
delete from scheduled_tasks where task_name = 'evaluate';
