/**
 * What an application needs: open an {@link dev.oarlock.core.Engine}, load a model, run tensors.
 */
@Export
package dev.oarlock.core;

import org.osgi.annotation.bundle.Export;
