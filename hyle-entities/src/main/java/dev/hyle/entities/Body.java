package dev.hyle.entities;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An entity's enabled thermal masses and air as one body, or its environment, which then stands for them all. */
final class Body {
    final @Nullable Environment environment;
    final ThermalMass[] masses;

    /** The air of its container. */
    final @Nullable Air contained;

    /** The gain of a body with no mass to keep it. */
    private double gain;

    private Body(Entity entity) {
        List<ThermalMass> enabled = new ArrayList<>();
        Environment outside = null;
        AtmosphereContainer inside = null;
        for (Behavior behavior : entity.behaviors) {
            if (!behavior.enabled) {
                continue;
            }
            if (behavior instanceof ThermalMass mass) {
                enabled.add(mass);
            } else if (behavior instanceof AtmosphereContainer found && inside == null) {
                inside = found;
            } else if (behavior instanceof Environment found && outside == null) {
                outside = found;
            }
        }
        environment = outside;
        enabled.forEach(ThermalMass::moveOut);
        masses = enabled.toArray(new ThermalMass[0]);
        contained = inside == null ? null : inside.air;
    }

    static boolean isPart(Behavior behavior) {
        return behavior instanceof ThermalMass
                || behavior instanceof AtmosphereContainer
                || behavior instanceof Environment;
    }

    static @Nullable Body of(Entity entity) {
        Body body = new Body(entity);
        return body.air() != null || body.masses.length > 0 ? body : null;
    }

    /** Its mass, if that is all there is to it. */
    @Nullable
    ThermalMass soleMass() {
        return masses.length == 1 && air() == null ? masses[0] : null;
    }

    /** Waste heat that has yet to be taken up in this tick. */
    double gain() {
        return masses.length > 0 ? masses[0].gain() : gain;
    }

    void setGain(double heat) {
        if (masses.length > 0) {
            masses[0].setGain(heat);
        } else {
            gain = heat;
        }
    }

    /** Its air, which for an environment is a sample that must not be changed. */
    @Nullable
    Air air() {
        if (environment != null) {
            return environment.sample;
        }
        return contained;
    }

    private @Nullable Air warmableAir() {
        return contained == null || contained.isVacuum() ? null : contained;
    }

    /** It is 0 for an environment, and for a bare vacuum. */
    double capacity() {
        Air air = warmableAir();
        double capacity = air == null ? 0 : air.heatCapacity();
        for (ThermalMass mass : masses) {
            capacity += mass.capacity;
        }
        return environment != null ? 0 : capacity;
    }

    /** The mean over its parts, which is exact if they agree. */
    double temperature() {
        Air air = air();
        double base = air != null && (environment != null || masses.length == 0 || !air.isVacuum())
                ? air.temperature
                : masses[0].kelvins();
        double excess = 0;
        for (ThermalMass mass : masses) {
            excess += mass.capacity * (mass.kelvins() - base);
        }
        return excess == 0 || environment != null ? base : Math.max(0, base + excess / capacity());
    }

    /** For a body that has a capacity. */
    void setTemperature(double temperature) {
        Air air = warmableAir();
        if (air != null) {
            air.temperature = temperature;
        }
        for (ThermalMass mass : masses) {
            mass.setKelvins(temperature);
        }
    }
}
