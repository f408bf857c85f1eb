MATCH (code:Code) RETURN code.system AS system, code.code AS code
