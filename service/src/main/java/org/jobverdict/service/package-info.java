/** The service: one package a feature, each with its routes and its SQL. */
@NullMarked
package org.jobverdict.service;

import org.jspecify.annotations.NullMarked;
