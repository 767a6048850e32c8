/** Classification, object detection and segmentation of pictures. */
@Export
@Version("1.1.0")
package dev.oarlock.vision;

import org.osgi.annotation.bundle.Export;
import org.osgi.annotation.versioning.Version;
