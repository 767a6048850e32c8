/** What the machine has, and what child processes are told of it. */
@Export
package dev.oarlock.core.machine;

import org.osgi.annotation.bundle.Export;
