"""FastAPI and Starlette."""

from qlint.library.rows import CallsBack, Library, Offloads, Shared, each

_APP, _ROUTER, _STARLETTE = "fastapi.FastAPI", "fastapi.APIRouter", "starlette.applications.Starlette"
_APPS = (_APP, _ROUTER, _STARLETTE)
_OLD_ROUTES = "route websocket_route"  # today's Starlette has dropped these decorators
_ROUTES = f"get post put patch delete head options trace api_route websocket {_OLD_ROUTES}"

LIBRARY = Library(
    packages=("fastapi", "starlette"),
    rows={
        **{app: CallsBack("lifespan", "lifespan", is_once=True) for app in _APPS},
        **{f"{app}.state": Shared(owners=("app",)) for app in (_APP, _STARLETTE)},
        **each(_APP, _ROUTES, CallsBack("requests")),
        **each(_ROUTER, _ROUTES, CallsBack("requests")),
        **each(_STARLETTE, _OLD_ROUTES, CallsBack("requests")),
        **{f"{app}.add_route": CallsBack("requests", 1) for app in _APPS},
        **{f"{app}.add_api_route": CallsBack("requests", 1) for app in (_APP, _ROUTER)},
        **each("starlette.routing", "Route WebSocketRoute", CallsBack("requests", 1)),
        **each("", "fastapi.Depends starlette.background.BackgroundTask", CallsBack("requests")),
        **each(
            "",
            "fastapi.concurrency.run_in_threadpool starlette.concurrency.run_in_threadpool",
            Offloads(is_shielded=True),
        ),
    },
    methods={"add_task": CallsBack("requests"), "state": Shared(owners=("app",))},
)
