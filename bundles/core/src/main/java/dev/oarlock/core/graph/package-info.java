/** A model as one vocabulary of operators, Paddle 3's, in single-assignment form. */
@Export
package dev.oarlock.core.graph;

import org.osgi.annotation.bundle.Export;
