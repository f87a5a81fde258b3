#include "other_systems.h"

#include <Python.h>

#include "systems/load.h"

PyMODINIT_FUNC PyInit__other_systems() {
  static PyModuleDef definition = {
      PyModuleDef_HEAD_INIT, "seemly._other_systems", nullptr, -1, nullptr, nullptr, nullptr, nullptr, nullptr};
  const seemly::binding::MakeScorer make_scorer = seemly::systems::make_scorer;
  PyObject* module = PyModule_Create(&definition);
  PyObject* const capsule = PyCapsule_New(reinterpret_cast<void*>(make_scorer), nullptr, nullptr);
  if (module != nullptr && PyModule_AddObjectRef(module, "make_scorer", capsule) != 0) Py_CLEAR(module);
  Py_XDECREF(capsule);
  return module;
}
