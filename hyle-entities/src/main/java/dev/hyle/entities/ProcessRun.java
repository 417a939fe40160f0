package dev.hyle.entities;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/**
 * One process at work. It starts a tick on what its inlets have in stock. If the tick is longer than they were stocked
 * for, they ask the networks for the rest too, and it finishes the tick once that has come.
 */
final class ProcessRun {
    private static final Comparator<ProcessMember<?>> BY_PROCESS = Comparator.comparing(ProcessMember::process);
    private static final ResourceConsumer<?>[] NO_INLETS = {};
    private static final ResourceSource<?>[] NO_OUTLETS = {};

    // These hold disabled members too. A process with inlets or outlets alone has one array, which saves cache misses.
    final ResourceConsumer<?>[] inlets;
    final ResourceSource<?>[] outlets;
    final ProcessMember<?>[] members;

    /** Whether a loop of processes has its product carried before its supplies, so that it cannot finish in time. */
    boolean looped;

    /** The seconds of the tick in hand that are still to be worked. */
    private double owed;

    /** The level that its outlets have room for. */
    private double ceiling;

    private ProcessRun(List<ProcessMember<?>> all) {
        int consumers = 0;
        for (ProcessMember<?> member : all) {
            consumers += member instanceof ResourceConsumer<?> ? 1 : 0;
        }
        if (consumers == all.size()) {
            members = inlets = all.toArray(NO_INLETS);
            outlets = NO_OUTLETS;
        } else if (consumers == 0) {
            members = outlets = all.toArray(NO_OUTLETS);
            inlets = NO_INLETS;
        } else {
            members = all.toArray(new ProcessMember<?>[0]);
            inlets = all.stream()
                    .filter(ResourceConsumer.class::isInstance)
                    .toList()
                    .toArray(NO_INLETS);
            outlets = all.stream()
                    .filter(ResourceSource.class::isInstance)
                    .toList()
                    .toArray(NO_OUTLETS);
        }
    }

    /**
     * What adds an entity's processes to a list, in name order. It leaves no garbage between them, so that a tick finds
     * them close together in memory.
     */
    static BiConsumer<Entity, List<ProcessRun>> collector() {
        List<ProcessMember<?>> scratch = new ArrayList<>();
        return (entity, found) -> {
            collect(entity, scratch, found);
            scratch.clear();
        };
    }

    private static void collect(Entity entity, List<ProcessMember<?>> all, List<ProcessRun> found) {
        for (Behavior behavior : entity.behaviors) {
            if (behavior instanceof ProcessMember<?> member) {
                all.add(member);
            }
        }
        all.sort(BY_PROCESS);
        for (int start = 0, end = 0; start < all.size(); start = end) {
            while (end < all.size() && all.get(end).process.equals(all.get(start).process)) {
                end++;
            }
            found.add(new ProcessRun(end - start == all.size() ? all : all.subList(start, end)));
        }
    }

    /** The outlet of its own that makes more of an inlet's commodity than the whole process uses, if there is one. */
    @Nullable
    ResourceSource<?> feeder(ResourceConsumer<?> inlet) {
        for (ResourceSource<?> outlet : outlets) {
            if (outlet.resource.equals(inlet.resource) && inlet.resource.kind == Resource.Kind.COMMODITY) {
                double used = 0;
                for (ResourceConsumer<?> other : inlets) {
                    used += other.resource.equals(inlet.resource) ? other.rate : 0;
                }
                if (outlet.rate > used) {
                    return outlet;
                }
            }
        }
        return null;
    }

    /** Works as much of a tick as the inlets were stocked for. */
    void start(Pace pace) {
        double seconds = pace.seconds;
        double stocked = inlets.length > 0 ? Math.min(seconds, looped ? pace.longestBefore : pace.shortest) : seconds;
        double room = 1;
        double level = 1;
        for (ProcessMember<?> member : members) {
            if (!member.enabled) {
                room = 0;
            } else if (member instanceof ResourceSource<?>) {
                room = Math.min(room, member.allows(seconds));
            } else {
                level = Math.min(level, member.allows(stocked));
            }
        }
        level = Math.min(level, room);
        for (ProcessMember<?> member : members) {
            member.level = level;
            member.work(level, stocked);
        }
        if (!pace.isEven()) {
            owed = seconds - stocked;
            ceiling = room;
            for (ResourceConsumer<?> inlet : inlets) {
                inlet.stock = feeder(inlet) == null ? kept(pace) + owed * ceiling : kept(pace);
            }
        }
    }

    /** The seconds of stock to keep after the tick. */
    private double kept(Pace pace) {
        return looped ? pace.longest : pace.shortest;
    }

    /** Works the rest of the tick. What is scarce is spread over that and the stock, so that the level is steady. */
    void finish(Pace pace) {
        if (owed == 0) {
            return;
        }
        double kept = kept(pace);
        double before = members[0].level;
        double level = ceiling;
        for (ResourceConsumer<?> inlet : inlets) {
            if (feeder(inlet) != null) {
                level = Math.min(level, before);
            } else if (inlet.allows(inlet.stock) < 1) {
                level = Math.min(level, inlet.allows(kept + owed));
            }
        }
        for (ResourceSource<?> outlet : outlets) {
            outlet.work(level, owed);
        }
        for (ResourceConsumer<?> inlet : inlets) {
            use(inlet, level, kept);
        }
        double mean = level == before ? level : before + (level - before) * (owed / pace.seconds);
        for (ProcessMember<?> member : members) {
            member.level = mean;
        }
        owed = 0;
    }

    private void use(ResourceConsumer<?> inlet, double level, double kept) {
        ResourceSource<?> feeder = feeder(inlet);
        ProcessMember<?> holder = feeder == null ? inlet : feeder;
        // A full stock must stay full, although the rounding of a long tick is large beside a short one.
        double least = feeder == null && inlet.allows(inlet.stock) == 1 ? Math.min(inlet.rate * kept, inlet.buffer) : 0;
        double left = Math.max(least, holder.buffer - level * (inlet.rate * owed));
        inlet.book(inlet.resource, Account.Entry.CONSUMED, holder.buffer - left);
        holder.buffer = left;
        inlet.stock = kept;
    }

    /** Has the inlets answer for the tick that they are asked about again. */
    void close() {
        for (ResourceConsumer<?> inlet : inlets) {
            inlet.stock = 0;
        }
    }
}
