"""The curves that the menus offer. They are only texts: the solver knows none of them."""

from dataclasses import dataclass


@dataclass(frozen=True)
class NamedCurve:
    """`right` is the right side of an equation in x."""

    title: str
    right: str


NAMED_CURVES: tuple[NamedCurve, ...] = (
    NamedCurve("Exponential decay", "A*exp(-x/tau) + c"),
    NamedCurve("Two decays", "A1*exp(-x/tau1) + A2*exp(-x/tau2) + c"),
    NamedCurve("Exponential growth", "A*exp(k*x)"),
    NamedCurve("Rise to a plateau", "A*(1 - exp(-x/tau))"),
    NamedCurve("Power law", "a*x^b"),
    NamedCurve("Michaelis–Menten", "Vm*x/(K + x)"),
    NamedCurve("Dose response", "bottom + (top - bottom)/(1 + (EC50/x)^n)"),
    NamedCurve("Logistic", "L/(1 + exp(-k*(x - x0)))"),
    NamedCurve("Gaussian peak", "A*exp(-(x - mu)^2/(2*sigma^2)) + c"),
    NamedCurve("Lorentzian peak", "A/(1 + ((x - x0)/gamma)^2) + c"),
    NamedCurve("Sine", "A*sin(2*pi*f*x + phi) + c"),
    NamedCurve("Damped oscillation", "A*exp(-x/tau)*sin(2*pi*f*x + phi) + c"),
    NamedCurve("Arrhenius (kelvin)", "A*exp(-Ea/(8.314463*x))"),
)
