/** What the author of an operator needs. */
@Export
package dev.oarlock.core.op;

import org.osgi.annotation.bundle.Export;
