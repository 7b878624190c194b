alter table job
  add column started_at timestamptz,       -- null unless it started; without a start time, end less run time
  add column ended_at timestamptz,         -- null unless it ran and ended; without an end time, start plus run time
  add column left_at timestamptz;          -- the latest of its times; infinity while it waits or runs

-- No statistic depends on these columns.
alter table job disable trigger user_stat_on_update;

-- A verdict spells its job's times first, and a quote inside a text is escaped. A cast to JSON
-- would fail on an escaped zero character.
update job set (started_at, ended_at, left_at) = (
  select coalesce(start, ended - elapsed_seconds * interval '1 second'), ended,
    case
      when ended is null
        and (running or state in ('PENDING', 'REQUEUE_FED', 'REQUEUE_HOLD', 'RESV_DEL_HOLD', 'EXPEDITING')
          or (state is null and verdict like '%"end":null%'))
        and (start is not null or records like '%"started":false%')
      then 'infinity'
      else greatest(submit, start, listed_at)
    end
  from (select substring(verdict from '"start":"([^"]+)"')::timestamptz as start,
    case when month is not null then listed_at end as ended offset 0) as times);

alter table job enable trigger user_stat_on_update;
alter table job alter column left_at set not null;

-- The queue report reads this index alone.
create index job_for_queue on job (cluster, left_at) include (submit, started_at, ended_at, cores);
