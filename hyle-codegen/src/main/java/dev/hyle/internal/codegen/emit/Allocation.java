package dev.hyle.internal.codegen.emit;

import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;

/** The current thread's allocation counter, by which the engine sees whether a compiled vector loop still boxes. */
public final class Allocation {
    private Allocation() {}

    /**
     * Whether this JVM has the counter at all.
     */
    public static boolean available() {
        return ModuleLayer.boot().findModule("jdk.management").isPresent();
    }

    /** The bytes that this thread has allocated; always the same if the JVM does not count them. */
    public static long bytes() {
        return Counter.THREADS instanceof ThreadMXBean counting && counting.isThreadAllocatedMemorySupported()
                ? counting.getCurrentThreadAllocatedBytes()
                : 0;
    }

    /** Loaded on first use, since that takes some tens of milliseconds. */
    private static final class Counter {
        static final Object THREADS = ManagementFactory.getThreadMXBean();

        private Counter() {}
    }
}
