-- Makes the user and the database for all replicas, and asks for the user's password:
--   sudo -u postgres psql -f database.sql
CREATE ROLE jobverdict LOGIN;
CREATE DATABASE jobverdict OWNER jobverdict TEMPLATE template0 ENCODING 'UTF8' LOCALE 'C';
REVOKE ALL ON DATABASE jobverdict FROM PUBLIC;
ALTER DATABASE jobverdict SET work_mem = '16MB';
\password jobverdict
