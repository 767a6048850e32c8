package dev.oarlock.core.spi;

/** Lists a public {@link Provider}, made with no arguments, in its bundle's {@link Extension}. */
@Documented
@Retention(RetentionPolicy.SOURCE)
@Target(ElementType.TYPE)
public @interface Provides {}
