/** PostgreSQL: the embedded server, migrations, connections, outages and periodic tasks. */
@NullMarked
package org.jobverdict.service.database;

import org.jspecify.annotations.NullMarked;
