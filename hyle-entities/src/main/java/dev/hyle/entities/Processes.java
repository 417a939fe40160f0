package dev.hyle.entities;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;

/**
 * All processes of a world. Once its ticks are uneven, resources are carried in the order in which they are made of
 * each other, and each process finishes its tick between its supplies and its products. So every network is still
 * solved once, and carries one tick's worth.
 */
final class Processes {
    private final List<ProcessRun> all;
    private final Pace pace;
    private final Prefetch prefetch = new Prefetch();

    /** The processes that use what they make, each with the inlets that it fed itself when the plan was made. */
    private final Map<ProcessRun, List<ResourceConsumer<?>>> circular = new HashMap<>();

    /** For each resource, those that it is made of, directly or not, itself included. */
    private final Map<Resource<?>, Set<Resource<?>>> ingredients = new HashMap<>();

    /** The processes by the last of their supplies to be carried. */
    private final Map<Resource<?>, List<ProcessRun>> waiting = new HashMap<>();

    /** The processes that need nothing but what they make. */
    private final List<ProcessRun> selfSufficient = new ArrayList<>();

    /** In a loop, heat and gases go first, as they can be had from the surroundings. */
    private final Comparator<Resource<?>> order = Comparator.<Resource<?>>comparingInt(resource ->
                    ingredients.getOrDefault(resource, Set.of(resource)).size())
            .thenComparing(resource -> resource.kind == Resource.Kind.COMMODITY)
            .thenComparing(Resource.BY_NAME);

    private boolean planned;

    Processes(List<ProcessRun> all, Pace pace) {
        this.all = all;
        this.pace = pace;
    }

    void start() {
        if (!pace.isEven() && !planHolds()) {
            plan();
        }
        for (int i = 0; i < all.size(); i++) {
            prefetch.at(all, i);
            all.get(i).start(pace);
        }
    }

    /** Has each resource carried, and finishes the processes that are waiting for it. */
    void supply(List<Account> accounts, Consumer<Resource<?>> carrier) {
        List<Resource<?>> resources = new ArrayList<>();
        accounts.forEach(account -> resources.add(account.resource));
        if (!planned) {
            resources.forEach(carrier);
            return;
        }
        resources.sort(order);
        selfSufficient.forEach(process -> process.finish(pace));
        for (Resource<?> resource : resources) {
            carrier.accept(resource);
            waiting.getOrDefault(resource, List.of()).forEach(process -> process.finish(pace));
        }
        for (ProcessRun process : all) {
            process.close();
        }
    }

    /** Whether a process can feed itself depends on its rates, which change without notice. */
    private boolean planHolds() {
        return planned
                && circular.entrySet().stream()
                        .allMatch(entry -> entry.getValue().equals(selfFed(entry.getKey())));
    }

    private static List<ResourceConsumer<?>> selfFed(ProcessRun process) {
        return Arrays.stream(process.inlets)
                .filter(inlet -> process.feeder(inlet) != null)
                .toList();
    }

    private void plan() {
        findIngredients();
        waiting.clear();
        selfSufficient.clear();
        for (ProcessRun process : all) {
            Resource<?> last = null;
            for (ResourceConsumer<?> inlet : process.inlets) {
                if (process.feeder(inlet) == null && (last == null || order.compare(inlet.resource, last) > 0)) {
                    last = inlet.resource;
                }
            }
            process.looped = false;
            for (ResourceSource<?> outlet : process.outlets) {
                // Heat and gas leave their outlets in later stages, so they are always in time.
                process.looped |= last != null
                        && outlet.resource.kind == Resource.Kind.COMMODITY
                        && order.compare(outlet.resource, last) <= 0;
            }
            (last == null ? selfSufficient : waiting.computeIfAbsent(last, unused -> new ArrayList<>())).add(process);
        }
        planned = true;
    }

    private void findIngredients() {
        ingredients.clear();
        for (ProcessRun process : all) {
            for (ResourceSource<?> outlet : process.outlets) {
                for (ResourceConsumer<?> inlet : process.inlets) {
                    if (inlet.resource.equals(outlet.resource)) {
                        circular.put(process, selfFed(process));
                    }
                    if (process.feeder(inlet) == null) {
                        ingredients
                                .computeIfAbsent(outlet.resource, made -> new HashSet<>(Set.of(made)))
                                .add(inlet.resource);
                    }
                }
            }
        }
        // Warshall's closure.
        ingredients.forEach((middle, its) -> ingredients.forEach((made, all) -> {
            if (!made.equals(middle) && all.contains(middle)) {
                all.addAll(its);
            }
        }));
    }
}
