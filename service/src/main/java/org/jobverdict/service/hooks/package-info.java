/** Takes the starts and ends that Slurm's prolog and epilog report, over HTTP or RabbitMQ. */
@NullMarked
package org.jobverdict.service.hooks;

import org.jspecify.annotations.NullMarked;
