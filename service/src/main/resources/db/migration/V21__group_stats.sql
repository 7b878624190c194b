-- The sums of each user, account, partition, application and conclusion, for each day in UTC and
-- each of the cluster's months. Users' months are in user_stat.
create table group_stat (
  cluster text collate "C" not null,
  monthly boolean not null,
  day date not null,                       -- of a month, the first
  kind text collate "C" not null,          -- what the jobs are grouped by
  name text collate "C" not null,          -- empty for the jobs that have none
  like stat_sums,
  primary key (cluster, monthly, day, kind, name)
) with (fillfactor = 70);

alter table user_stat set (fillfactor = 70);

-- How many of a day's verdicts name a rule, and how many have it as their main conclusion.
create table rule_stat (
  cluster text collate "C" not null,
  day date not null,                       -- in UTC
  rule text collate "C" not null,
  matched bigint not null,
  main bigint not null,
  primary key (cluster, day, rule)
) with (fillfactor = 70);

drop function keep_user_stat cascade;
truncate user_stat;

-- Spells out the statement that adds a table of jobs to all three tables or takes it out of them,
-- runs it on the stored jobs, and makes the triggers' function of it.
do $make$
declare
  sums text;
  signed text;
  added text;
  change text;
begin
  select string_agg(format('sum(%1$I) as %1$I', attname), ', ' order by attnum),
    string_agg(format('%%2$s sum(%1$I) as %1$I', attname), ', ' order by attnum),
    string_agg(format('%1$I = stat.%1$I + excluded.%1$I', attname), ', ' order by attnum)
  into sums, signed, added from pg_attribute where attrelid = 'stat_sums'::regclass and attnum > 0;

  change := format($sql$
    with daily as (
      select cluster, month, day,
        case 0 when grouping(user_name) then 'user' when grouping(account) then 'account'
          when grouping(partition) then 'partition' when grouping(application) then 'application'
          else 'conclusion' end as kind,
        coalesce(user_name, account, partition, application, conclusion, '') as name, %2$s
      from (
        select cluster, month, (listed_at at time zone 'UTC')::date as day,
          user_name, account, partition, application, conclusion, sums.*
        from %%1$s job, job_sums(outcome, category, cores, job.gpus, elapsed_seconds,
          job.waste_core_hours, job.waste_gpu_hours) as sums
        where month is not null offset 0) each_job
      group by cluster, month, day, grouping sets (user_name, account, partition, application, conclusion)),
    users as (
      insert into user_stat as stat
      select cluster, name, month, %1$s from daily where kind = 'user' group by 1, 2, 3
      on conflict (cluster, month, user_name) do update set %3$s),
    groups as (
      insert into group_stat as stat
      select cluster, monthly, case when monthly then month else day end, kind, name, %1$s
      from daily join (values (false), (true)) span (monthly) on not (monthly and kind = 'user')
      group by 1, 2, 3, 4, 5
      on conflict (cluster, monthly, day, kind, name) do update set %3$s)
    insert into rule_stat as stat
    select cluster, day, rule, %%2$s count(*), %%2$s count(*) filter (where rule = conclusion)
    from (
      select cluster, (listed_at at time zone 'UTC')::date as day, conclusion,
        unnest(conclusions || tags || excuse || array(select jsonb_object_keys(indicators))) as rule
      from %%1$s) each_rule
    where rule is not null group by 1, 2, 3
    on conflict (cluster, day, rule) do update
      set matched = stat.matched + excluded.matched, main = stat.main + excluded.main
    $sql$, sums, signed, added);

  execute format(change, 'job', '+');

  -- Whoever writes jobs holds the cluster's lock, so nobody else changes these rows meanwhile.
  execute format($function$
    create function keep_stats() returns trigger language plpgsql set jit = off as $body$
    declare
      touched record;
    begin
      if tg_op <> 'DELETE' then
        %s;
      end if;
      if tg_op <> 'INSERT' then
        %s;
        -- Day by day, since a join might read both tables whole.
        for touched in
          select distinct cluster, month, (listed_at at time zone 'UTC')::date as day from old_jobs where month is not null
        loop
          delete from user_stat where cluster = touched.cluster and month = touched.month and jobs = 0;
          delete from group_stat where cluster = touched.cluster and monthly and day = touched.month and jobs = 0;
          delete from group_stat where cluster = touched.cluster and not monthly and day = touched.day and jobs = 0;
        end loop;
      end if;
      return null;
    end
    $body$
    $function$, format(change, 'new_jobs', '+'), format(change, 'old_jobs', '-'));
end
$make$;

create trigger stats_on_insert after insert on job referencing new table as new_jobs
  for each statement execute function keep_stats();
create trigger stats_on_update after update on job referencing old table as old_jobs new table as new_jobs
  for each statement execute function keep_stats();
create trigger stats_on_delete after delete on job referencing old table as old_jobs
  for each statement execute function keep_stats();
