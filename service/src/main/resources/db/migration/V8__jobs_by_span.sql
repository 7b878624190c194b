-- Any other job that shares time with an incident ended within a day of it, and job_by_time finds it.
create index job_long on job (cluster, listed_at) where ended_at - started_at > interval '24 hours';
create index job_unended on job (cluster) where ended_at is null and started_at is not null;
