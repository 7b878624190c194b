-- For pgbench: the service's query for a verdict, but for one id at a time.
\set id :last - 10 * random(0, :jobs / 10 - 1)
select id, run, listed_at, verdict_number, records, attributes::text, verdict, outcome, conclusion, rule_set,
  coalesce((select case when job.written <= through then renewal.rule_set end from renewal
    where renewal.cluster = job.cluster and (renewal.listed_at, renewal.id, renewal.run) < (job.listed_at, job.id, job.run)
    order by renewal.listed_at desc, renewal.id desc, renewal.run desc limit 1), job.rule_set)
from job where cluster = 'big' and id = :id order by run desc limit 1;
