/** Gets jobs from files, folders, standard input or sacct. */
@NullMarked
package org.jobverdict.cli.input;

import org.jspecify.annotations.NullMarked;
