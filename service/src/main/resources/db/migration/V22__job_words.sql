-- What a list of jobs can be filtered by, as words such as "tag jupyter". One index serves them
-- all, and their frequencies tell the planner whether it is quicker than reading the newest jobs.
alter table job add column words text[] collate "C" not null default '{}';

alter table job disable trigger stats_on_update;
update job set words = array_remove(
  array['partition ' || md5(partition), 'state ' || state, 'outcome ' || outcome, 'conclusion ' || conclusion], null)
  || array(select 'matched ' || unnest(conclusions))
  || array(select 'tag ' || unnest(tags))
  || array(select 'indicator ' || jsonb_object_keys(indicators))
  || array(select 'attribute ' || md5(key || ':' || value) from jsonb_each_text(attributes));
alter table job enable trigger stats_on_update;

create index job_by_words on job using gin (words);
create index job_by_node on job using gin (nodes);
