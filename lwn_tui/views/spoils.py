"""What the GM can hand out after a fight."""

from lwn_tui.engine.spoils import spoils, totals
from lwn_tui.text import listed
from lwn_tui.views.lens import Lens
from lwn_tui.views.models import Spoil, SpoilsView


def spoils_of(lens: Lens) -> SpoilsView:
    found = lens.public(spoils, lens.world, lens.site.treasure) if lens.sight.gm else None
    if found is None:
        return SpoilsView((), ())
    things = [
        Spoil(name, f"{amount:,} {lens.rules.label(name)}", "", money=True) for name, amount in found.money.items()
    ]
    for name, count in totals(found.finds).items():
        owners = dict.fromkeys(
            find.owner.now.title if find.owner else "treasure" for find in found.finds if find.item.name == name
        )
        things.append(Spoil(name, name if count == 1 else f"{count} × {name}", listed(owners, most=3), money=False))
    fallen = tuple(ref.now.title for ref in lens.visible_refs() if lens.public(ref.read, "down"))
    return SpoilsView(fallen, tuple(things))
