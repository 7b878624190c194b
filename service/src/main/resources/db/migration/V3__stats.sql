-- The figures that add up over jobs. They are exact, so taking a job out again leaves no trace.
create type stat_sums as (
  jobs bigint, judged_jobs bigint, inefficient_jobs bigint,
  efficient_jobs bigint, excused_jobs bigint, unknown_jobs bigint,
  launch_error_jobs bigint, interactive_jobs bigint, low_cpu_jobs bigint, low_gpu_jobs bigint,
  jupyter_jobs bigint, non_parallel_jobs bigint, other_problem_jobs bigint,
  cpu_cores bigint, judged_cpu_cores bigint, inefficient_cpu_cores bigint,
  cpu_seconds numeric, judged_cpu_seconds numeric, inefficient_cpu_seconds numeric,
  gpus bigint, judged_gpus bigint, inefficient_gpus bigint,
  gpu_seconds numeric, judged_gpu_seconds numeric, inefficient_gpu_seconds numeric,
  waste_core_hours numeric, waste_gpu_hours numeric
);

-- What one job adds to each sum. All statistics, stored or not, add up these rows.
-- The planner inlines it, provided that it stays one immutable select that is not strict.
create function job_sums(
  outcome text, category text, cores integer, gpus integer, elapsed_seconds bigint,
  waste_core_hours float8, waste_gpu_hours float8)
returns setof stat_sums language sql immutable parallel safe as $$
  select 1, judged::int, bad::int,
    (outcome = 'efficient')::int, (outcome = 'excused')::int, (not judged)::int,
    (problem = 'launch-error')::int, (problem = 'interactive')::int,
    (problem = 'low-cpu')::int, (problem = 'low-gpu')::int,
    (problem = 'jupyter')::int, (problem = 'non-parallel')::int, (problem = 'other')::int,
    cpu, cpu * judged::int, cpu * bad::int,
    cpu_time, case when judged then cpu_time else 0 end, case when bad then cpu_time else 0 end,
    gpu, gpu * judged::int, gpu * bad::int,
    gpu_time, case when judged then gpu_time else 0 end, case when bad then gpu_time else 0 end,
    coalesce(waste_core_hours::numeric, 0), coalesce(waste_gpu_hours::numeric, 0)
  from (
    select outcome <> 'unknown' as judged, outcome = 'inefficient' as bad,
      case when outcome = 'inefficient' then category else '' end as problem,
      coalesce(cores, 0) as cpu, coalesce(cores::numeric * elapsed_seconds, 0) as cpu_time,
      coalesce(gpus, 0) as gpu, coalesce(gpus::numeric * elapsed_seconds, 0) as gpu_time) as job
$$;

create table user_stat (
  cluster text collate "C" not null,
  user_name text collate "C" not null,     -- empty for the jobs of no user, which count for the cluster
  month date not null,
  like stat_sums,
  primary key (cluster, month, user_name)
);

create index user_stat_by_user on user_stat (cluster, user_name, month);

-- Replaces each row that a statement touches by that row plus the new jobs minus the old ones.
-- Whoever writes jobs holds the cluster's lock, so nobody else changes the row meanwhile.
create function keep_user_stat() returns trigger language plpgsql as $$
declare
  gained constant text := 'select 1 as sign, * from new_jobs';
  lost constant text := 'select -1 as sign, * from old_jobs';
begin
  execute format($sql$
    with change as (
      select sign, cluster, coalesce(user_name, '') as user_name, month, sums.*
      from (%s) as job,
        job_sums(outcome, category, cores, job.gpus, elapsed_seconds,
          job.waste_core_hours, job.waste_gpu_hours) as sums
      where month is not null),
    replaced as (
      delete from user_stat
      where (cluster, user_name, month) in (select cluster, user_name, month from change)
      returning 1 as sign, *)
    insert into user_stat
    select cluster, user_name, month,
      sum(sign * jobs), sum(sign * judged_jobs), sum(sign * inefficient_jobs),
      sum(sign * efficient_jobs), sum(sign * excused_jobs), sum(sign * unknown_jobs),
      sum(sign * launch_error_jobs), sum(sign * interactive_jobs),
      sum(sign * low_cpu_jobs), sum(sign * low_gpu_jobs),
      sum(sign * jupyter_jobs), sum(sign * non_parallel_jobs), sum(sign * other_problem_jobs),
      sum(sign * cpu_cores), sum(sign * judged_cpu_cores), sum(sign * inefficient_cpu_cores),
      sum(sign * cpu_seconds), sum(sign * judged_cpu_seconds), sum(sign * inefficient_cpu_seconds),
      sum(sign * gpus), sum(sign * judged_gpus), sum(sign * inefficient_gpus),
      sum(sign * gpu_seconds), sum(sign * judged_gpu_seconds), sum(sign * inefficient_gpu_seconds),
      sum(sign * waste_core_hours), sum(sign * waste_gpu_hours)
    from (table change union all table replaced) as terms
    group by cluster, user_name, month
    having sum(sign * jobs) > 0
    $sql$,
    case tg_op when 'INSERT' then gained when 'DELETE' then lost else gained || ' union all ' || lost end);
  return null;
end
$$;

create trigger user_stat_on_insert after insert on job referencing new table as new_jobs
  for each statement execute function keep_user_stat();
create trigger user_stat_on_update after update on job referencing old table as old_jobs new table as new_jobs
  for each statement execute function keep_user_stat();
create trigger user_stat_on_delete after delete on job referencing old table as old_jobs
  for each statement execute function keep_user_stat();
