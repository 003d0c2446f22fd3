"""Runs steps. Steps call actions and send events, whose listeners are steps, so these modules import one another."""
