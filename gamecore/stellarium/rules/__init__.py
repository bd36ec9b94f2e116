"""Stellarium's rules. Read them beside the rulebook, in this order:

    Matériel                        elements.py, components.py, state.py, supply.py
    Mise en place                   setup.py
    Tour de jeu                     turn.py, and phases.py for the moves of each moment
    Fin du jeu                      end.py
    Créer une planète               planets.py (sums.py does its arithmetic)
    Insuffler la vie                life.py, then dice.py for the test
    Succès du test, Échec du test   outcome.py
    Évoluer une entité              evolving.py
    Recycler une tuile météorite    recycling.py
    Pouvoir des tuiles              tile_powers.py
    Pouvoirs des entités            entity_powers.py (powers.py has what both kinds share)

The names given to `refuse` and `tell` are those of `data/messages.toml`.
"""
