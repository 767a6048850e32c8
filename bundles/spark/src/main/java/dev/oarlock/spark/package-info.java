/** Oarlock inside Spark executors; see {@link dev.oarlock.spark.Models}. */
package dev.oarlock.spark;
